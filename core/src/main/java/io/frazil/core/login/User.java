package io.frazil.core.login;

/**
 * Someone who has logged in. What they may do is looked up by {@code role} at each use.
 *
 * @param name the name that they gave. While the server has no password, any unknown one is the administrator's
 */
public record User(long role, String name) {
    public static final User ADMINISTRATOR = new User(10, "frazil");
}
