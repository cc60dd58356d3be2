/** What the binder needs to know about the database and the session. The engine supplies it. */
package io.frazil.sql.catalog;
