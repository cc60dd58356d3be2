/**
 * The options of statements, and the secrets among them.
 *
 * <p>A connector keeps its {@link io.frazil.core.option.Options} and reads them whenever it connects. It need not know
 * which are secret: {@link io.frazil.core.option.OptionKeys} decides that by name, such values print masked, and a named
 * secret is looked up in the {@link io.frazil.core.option.Vault} at each reading. What libraries may quote in their
 * messages is masked by {@link io.frazil.core.option.Concealment} where errors and logs leave the server.
 */
package io.frazil.core.option;
