package dev.sluice.spark.translate;

import dev.sluice.function.NestedTypes;
import dev.sluice.type.Field;
import dev.sluice.type.TypeId;
import dev.sluice.type.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Making lists and structs, and taking them apart. */
final class NestedSql {
    private NestedSql() {}

    static Map<String, Call.Rule> rules() {
        Map<String, Call.Rule> rules = new HashMap<>();
        rules.put("list_value", call -> call.toResult(call.apply("array")));
        rules.put("struct_pack", call -> call.toResult(call.apply("struct")));
        for (String name : List.of("struct_extract", "struct_extract_at", "list_extract", "array_extract")) {
            rules.put(name, call -> switch (call.type(0).id()) {
                case STRUCT -> field(call);
                case LIST -> element(call);
                default -> null;
            });
        }
        for (String name : List.of("length", "array_length")) {
            rules.put(
                    name,
                    call -> call.size() == 1 && call.type(0).id() == TypeId.LIST
                            ? call.toResult(call.apply("array_size"))
                            : null);
        }
        return rules;
    }

    private static @Nullable String field(Call call) {
        Value key = call.constant(1);
        if (key == null) {
            return null;
        }
        List<Field> fields = call.type(0).fields();
        int place = key.type().isInteger() ? (int) key.word() - 1 : NestedTypes.indexOf(fields, key.text());
        String field =
                "(" + call.arg(0) + ")." + Literals.identifier(fields.get(place).name());
        return ScanSql.unpruned(field, call.result());
    }

    private static String element(Call call) {
        return "try_element_at(" + call.arg(0) + ", nullif(TRY_CAST(" + call.arg(1) + " AS INT), 0))";
    }
}
