/** The built-in key types. Internal: use {@link dev.sortjobs.api.KeyTypes}. */
@NullMarked
package dev.sortjobs.api.internal.types;

import org.jspecify.annotations.NullMarked;
