# Runs a week in four pods. For a longer backfill change the range, and the 4 in all three places.
apiVersion: batch/v1
kind: Job
metadata:
  name: daily-revenue-backfill
spec:
  completionMode: Indexed
  completions: 4
  parallelism: 4
  # A shard that fails leaves the others running.
  backoffLimitPerIndex: 3
  activeDeadlineSeconds: 86400
  ttlSecondsAfterFinished: 604800
  # A retry starts only once the old pod has ended.
  podReplacementPolicy: Failed
  podFailurePolicy:
    rules:
      # An eviction or a preemption uses up no retry.
      - action: Ignore
        onPodConditions:
          - type: DisruptionTarget
            status: "True"
      # A retry would end the same way. 75, 137 and 143 are retried.
      - action: FailIndex
        onExitCodes:
          containerName: sluice
          operator: In
          values: [2, 3, 4, 5, 70]
  template:
    spec:
      restartPolicy: Never
      serviceAccountName: sluice
      # A promotion that has begun gets 25 s to finish.
      terminationGracePeriodSeconds: 40
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        # Makes the web identity token readable.
        fsGroup: 10001
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: sluice
          image: registry.example.com/sluice:0.1.0
          args:
            - run
            - /opt/sluice/jobs/daily_revenue.sql
            - --param=lake=s3://acme-lake
            - --each=run_date=2026-05-04..2026-05-10
            - --shard=auto/4
            # A retried pod skips the days that are done, and a new Job computes them all again.
            - --run-id=$(JOB_UID)
          env:
            - name: JOB_UID
              valueFrom:
                fieldRef:
                  fieldPath: metadata.labels['batch.kubernetes.io/controller-uid']
            - name: SLUICE_LOG_FORMAT
              value: json
            # Below the volume's limit, so that the job fails with a message and is not evicted.
            - name: SLUICE_MAX_TEMP
              value: 19GiB
          # Sluice takes its memory and threads from the limits.
          resources:
            requests:
              ephemeral-storage: 20Gi
            limits:
              cpu: "2"
              memory: 2Gi
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities:
              drop: [ALL]
          terminationMessagePolicy: FallbackToLogsOnError
          volumeMounts:
            - name: spill
              mountPath: /tmp
      volumes:
        - name: spill
          emptyDir:
            sizeLimit: 20Gi
