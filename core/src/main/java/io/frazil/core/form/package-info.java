/** The forms that a value takes outside a column: PostgreSQL's text and binary forms, and the key form that sorts. */
package io.frazil.core.form;
