/** Single values, and what the words and bytes of each type mean. */
package io.frazil.core.value;
