"""Runs the revenue job for a range of days in four mapped tasks, when triggered. Each task's XCom is its shard's summary."""

from datetime import timedelta

from airflow import DAG
from airflow.providers.cncf.kubernetes.operators.pod import KubernetesPodOperator
from kubernetes.client import models as k8s

with DAG(
    dag_id="daily_revenue_backfill",
    schedule=None,
    params={"days": "2026-05-04..2026-05-10"},
):
    KubernetesPodOperator.partial(
        task_id="daily_revenue",
        image="registry.example.com/sluice:0.1.0",
        arguments=[
            "run",
            "/opt/sluice/jobs/daily_revenue.sql",
            "--param=lake=s3://acme-lake",
            "--each=run_date={{ params.days }}",
            "--shard={{ ti.map_index }}/4",
            # A task that is retried or cleared skips the days that are done. To compute them again, trigger a new run.
            "--run-id={{ run_id }}",
        ],
        service_account_name="sluice",
        container_resources=k8s.V1ResourceRequirements(limits={"cpu": "2", "memory": "2Gi"}),
        security_context=k8s.V1PodSecurityContext(fs_group=10001),
        container_security_context=k8s.V1SecurityContext(
            run_as_non_root=True, read_only_root_filesystem=True, allow_privilege_escalation=False
        ),
        volumes=[k8s.V1Volume(name="spill", empty_dir=k8s.V1EmptyDirVolumeSource(size_limit="20Gi"))],
        volume_mounts=[k8s.V1VolumeMount(name="spill", mount_path="/tmp")],
        termination_grace_period=40,
        do_xcom_push=True,
        retries=2,
        retry_delay=timedelta(minutes=2),
    ).expand(name=["backfill-0", "backfill-1", "backfill-2", "backfill-3"])
