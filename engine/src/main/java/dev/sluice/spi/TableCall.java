package dev.sluice.spi;

import dev.sluice.type.Value;
import java.util.List;
import java.util.Map;

/** A table function with its arguments evaluated. The function's and the options' names are in lower case. */
public record TableCall(String function, List<Value> arguments, Map<String, Value> options) {}
