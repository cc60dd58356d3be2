/**
 * A view's plan as a graph of operators that lives from epoch to epoch.
 *
 * <p>Equal subtrees become one operator with several consumers. A batch is pushed depth first until it reaches an
 * exchange, and the end of an epoch is announced to inputs before their consumers. With one worker there are no
 * exchanges, so nothing is queued or copied between operators.
 *
 * <p>With more, exchanges cut the graph into stages, and each worker has a <em>fragment</em> of each stage. Stages run
 * one after another: their fragments in parallel if enough rows wait, and otherwise all on the calling thread. A fragment
 * that fills an exchange waits for its turn, which comes when those of lower workers are done, and runs the later stages
 * itself before it goes on. So memory is bounded however far a join fans out, rows keep their order through stateless
 * stages, and only one thread at a time reaches the view's output.
 */
package io.frazil.executor.dataflow;
