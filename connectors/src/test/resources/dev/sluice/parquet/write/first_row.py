"""Prints the first row of a Parquet file as pyarrow reads it, a column to a line, in the forms of DuckDbColumns."""
import struct
import sys

import pyarrow as pa
import pyarrow.parquet as pq


def text(scalar):
    kind = scalar.type
    if not scalar.is_valid:
        return "NULL"
    if pa.types.is_temporal(kind):
        return str(scalar.value)
    value = scalar.as_py()
    if pa.types.is_fixed_size_binary(kind):
        months, days, millis = struct.unpack("<III", value)
        return f"{months} {days} {millis * 1000}"
    if isinstance(value, (str, bytes)):
        return (value.encode() if isinstance(value, str) else value).hex()
    if pa.types.is_decimal(kind):
        return format(value, "f")
    return str(int(value) if isinstance(value, bool) else value)


for column in pq.ParquetFile(sys.argv[1]).read().columns:
    print(text(column[0]))
