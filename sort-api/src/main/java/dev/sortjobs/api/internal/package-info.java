/** Internal: reading records and their keys from raw bytes. May change in any release. */
@NullMarked
package dev.sortjobs.api.internal;

import org.jspecify.annotations.NullMarked;
