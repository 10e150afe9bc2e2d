/** The run that the AOT cache is made from. No job loads these classes. */
@NullMarked
package dev.sluice.training;

import org.jspecify.annotations.NullMarked;
