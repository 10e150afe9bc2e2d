/** Functions of strings, which work on their UTF-8 bytes and count in code points. */
@NullMarked
package dev.sluice.function.text;

import org.jspecify.annotations.NullMarked;
