/**
 * PostgreSQL's regular expressions, matched on UTF-8 without making objects. {@link io.frazil.functions.regex.Regex} is
 * the way in.
 *
 * <p>PostgreSQL's rules are not Perl's, which libraries follow. The match that starts first wins, and then the longest, or
 * the shortest if the pattern prefers that. Only then is it divided among the groups, from the outside in and from left to
 * right, each part taking as much or as little as it prefers and the rest allows. The work is in the same two stages:
 *
 * <ol>
 *   <li>{@code RegexParser} makes a tree of {@code Node}s, and {@code Program} compiles that to a nondeterministic
 *       automaton, for reading forwards or backwards. A {@code Dfa} runs any span of a program, and remembers the moves that
 *       its {@code Stepper} has worked out. One scan forwards finds the end of a match, and one backwards its start.
 *       {@code Landmark} and {@code FirstBytes} skip text in which none can start.
 *   <li>If a group is asked for, a tree of {@code Splitter}s divides the match. A {@code Cut} between two parts is where
 *       a scan of the first, forwards, meets one of the rest, backwards.
 * </ol>
 *
 * <p>Each lookaround is settled for the whole text by one scan. An automaton cannot check a back reference, so it takes it
 * for another copy of the group's pattern; the splitters compare the texts, and only then is there any backtracking.
 *
 * <p>Every scan spends {@link io.frazil.functions.Effort}. A move costs what it takes to work out, even if it is
 * remembered, so that the count for a row does not depend on the rows before it.
 */
package io.frazil.functions.regex;
