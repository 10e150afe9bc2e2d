package dev.sluice.spark.submit;

import dev.sluice.spark.translate.SparkTypes;
import dev.sluice.spark.translate.View;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/**
 * What the driver is to compute.
 *
 * @param partitionColumns columns of the query by whose values Spark makes folders
 * @param output the folder to write
 */
public record Request(
        String description,
        List<View> views,
        List<String> statements,
        String query,
        List<String> partitionColumns,
        String compression,
        String output) {

    /** As the driver's {@code Computation} reads it. */
    Properties properties() {
        Properties all = new Properties();
        all.putAll(Map.of(
                "description", description, "query", query, "compression", compression, "output", Urls.of(output)));
        putList(all, "statement", statements);
        putList(all, "partition", partitionColumns);
        for (int i = 0; i < views.size(); i++) {
            putView(all, "view." + i, views.get(i));
        }
        return all;
    }

    private static void putList(Properties all, String key, List<String> values) {
        for (int i = 0; i < values.size(); i++) {
            all.setProperty(key + "." + i, values.get(i));
        }
    }

    private static void putView(Properties all, String key, View view) {
        all.setProperty(key, view.name());
        all.setProperty(key + ".stored", SparkTypes.columns(view.stored()));
        all.setProperty(key + ".constants", SparkTypes.columns(view.constants()));
        for (int i = 0; i < view.files().size(); i++) {
            View.File file = view.files().get(i);
            String fileKey = key + ".file." + i;
            all.setProperty(fileKey, Urls.of(file.stored().path()));
            all.setProperty(fileKey + ".size", Long.toString(file.stored().size()));
            for (int j = 0; j < file.constants().size(); j++) {
                String constantKey = fileKey + ".constant." + j;
                file.constants().get(j).ifPresent(text -> all.setProperty(constantKey, text));
            }
        }
    }
}
