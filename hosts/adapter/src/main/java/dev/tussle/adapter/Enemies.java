package dev.tussle.adapter;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Whom a mob picks to attack, the most wanted first, and whom it never picks, in the words of {@code set_enemies}. */
record Enemies(List<String> wanted, List<String> spared) {
    /** The key under which they are {@linkplain Game#saveWith saved}. */
    static final String KEY = "enemies";

    /** The rank of someone who is not wanted. */
    static final int NO_RANK = -1;

    private static final String ATTACKERS = "attackers";
    private static final String DEFAULT = "default";
    private static final String PLAYERS = "players";

    /** Reads what {@link #toText} wrote. */
    static @Nullable Enemies parse(@Nullable String saved) {
        String[] lines = saved == null ? new String[0] : saved.split("\n", -1);
        return lines.length == 2 ? new Enemies(words(lines[0]), words(lines[1])) : null;
    }

    /** Two lines of words between spaces. */
    String toText() {
        return String.join(" ", wanted) + "\n" + String.join(" ", spared);
    }

    boolean turnsOnAttackers() {
        return wanted.contains(ATTACKERS);
    }

    boolean keepsTheGamesChoice() {
        return wanted.contains(DEFAULT);
    }

    boolean seeksPlayers() {
        return wanted.contains(PLAYERS) || seeksOthers();
    }

    /** Whether it wants a kind, a tag or mobs, so that a search among players is not enough. */
    boolean seeksOthers() {
        return !List.of(ATTACKERS, DEFAULT, PLAYERS).containsAll(wanted);
    }

    /** The place of the earliest entry that matches. */
    <E> int rank(E entity, Game<?, E> game) {
        return first(wanted, entity, game);
    }

    <E> boolean spares(E entity, Game<?, E> game) {
        return first(spared, entity, game) != NO_RANK;
    }

    private static <E> int first(List<String> words, E entity, Game<?, E> game) {
        for (int index = 0; index < words.size(); index++) {
            if (matches(words.get(index), entity, game)) {
                return index;
            }
        }
        return NO_RANK;
    }

    private static <E> boolean matches(String word, E entity, Game<?, E> game) {
        return switch (word) {
            case PLAYERS -> game.isPlayer(entity);
            case "mobs" -> !game.isPlayer(entity);
            case "monsters" -> game.isHostile(entity);
            default ->
                word.startsWith("#") ? game.tags(entity).contains(word.substring(1)) : word.equals(game.kind(entity));
        };
    }

    private static List<String> words(String line) {
        return line.isEmpty() ? List.of() : List.of(line.split(" ", -1));
    }
}
