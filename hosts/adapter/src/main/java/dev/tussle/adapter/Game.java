package dev.tussle.adapter;

import com.google.gson.JsonObject;
import dev.tussle.Details.ItemDetail;
import dev.tussle.Item;
import dev.tussle.Vector;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.function.BiConsumer;
import net.kyori.adventure.audience.Audience;
import org.jspecify.annotations.Nullable;

/** What a host reads from its game. Only {@link #saveLineage} and {@link #saveWith} change the game. */
public interface Game<W, E> {
    /** What modules may know of the game as they start: {@code damage_types}, {@code recipes} and so on. */
    JsonObject facts();

    /** In lower case. */
    String difficulty(W world);

    /** Whether mobs are saved with their world. If not, they are gone for good when it is unloaded. */
    boolean savesMobs();

    /** Whether a place can be used without loading a chunk. */
    boolean isLoaded(W world, Vector position);

    /** It is asked for once. With none, rules learn nothing of blocks, and there are no walls. */
    default @Nullable Terrain<W> terrain() {
        return null;
    }

    /** The mobs and players in a world. */
    Collection<? extends E> entities(W world);

    /** The mobs and players near an entity. It may hold the entity itself, and some that are a little too far. */
    Collection<? extends E> nearby(E entity, double radius);

    /** The players among those. */
    Collection<? extends E> nearbyPlayers(E entity, double radius);

    /** The mobs and players near a place, and perhaps some that are a little too far. Projectiles ask every tick. */
    default Collection<? extends E> near(W world, Vector centre, double radius) {
        return entities(world).stream()
                .filter(entity -> position(entity).distance(centre) <= radius)
                .toList();
    }

    /** Whether a player may be among those who are near. */
    default boolean isListed(E player) {
        return true;
    }

    Collection<? extends E> players(W world);

    /** An online player or a loaded mob that is not dead, in any world. */
    @Nullable
    E find(UUID id);

    UUID id(E entity);

    @Nullable
    W world(E entity);

    Vector position(E entity);

    boolean isPlayer(E entity);

    boolean hasPermission(E player, String permission);

    /** The permissions that a player has been given by name. */
    Collection<String> permissions(E player);

    Audience audience(E player);

    /** Such as {@code minecraft:zombie}. Each hit asks for it, so do not build it anew. */
    String kind(E entity);

    /** Whether it has health, as an arrow has not. */
    boolean isLiving(E entity);

    /** Of an entity that {@link #isLiving}. */
    double health(E entity);

    double maxHealth(E entity);

    default double width(E entity) {
        return 0.6;
    }

    default double height(E entity) {
        return 1.8;
    }

    default double eyeHeight(E entity) {
        return 0.85 * height(entity);
    }

    /** Whether mobs may pick it and projectiles hit it: not the dead, an armour stand, or a creative or spectating player. */
    default boolean canBeAttacked(E living) {
        return health(living) > 0;
    }

    /** The property {@code hostile}. */
    default boolean isHostile(E entity) {
        return false;
    }

    /** How far a mob looks for enemies. */
    default double followRange(E mob) {
        return 16;
    }

    /** Whom a mob is attacking. */
    default @Nullable E target(E mob) {
        return null;
    }

    Collection<String> tags(E entity);

    /** A player's name or a mob's custom name, as plain text. */
    @Nullable
    String name(E entity);

    /** It is asked for once. The host adds {@code world} and {@code stunned}. */
    Properties<E> properties();

    /** What an entity holds or wears in one of {@link Names#SLOTS}, if anything. */
    @Nullable
    Item equipment(E entity, String slot, ItemDetail detail);

    /** Gives each entity that is tied to this one, with the relation: {@code target}, {@code vehicle} and so on. The host adds a mob's {@code owner}. */
    void forEachRelated(E entity, BiConsumer<String, @Nullable E> related);

    /** The player who has tamed a mob, even if they are offline. */
    default @Nullable Owner tamer(E entity) {
        return null;
    }

    /** A player's name, which their minions remember. Null for a mob. */
    default @Nullable String playerName(E entity) {
        return null;
    }

    /** Saves with a mob the host's record of who summoned it. A game that saves no mobs has nothing to do. */
    default void saveLineage(E mob, String lineage) {}

    /** What {@link #saveLineage} was given, perhaps before a restart. */
    default @Nullable String savedLineage(E entity) {
        return null;
    }

    /** Keeps a text with a mob, such as its {@code goals}, and saves it if the game saves mobs. */
    default void saveWith(E mob, String key, String text) {}

    /** What {@link #saveWith} was given, perhaps before a restart. */
    default @Nullable String savedWith(E mob, String key) {
        return null;
    }

    /** Every name of the command that has this lower-case name: its own, its aliases, and forms such as {@code plugin:name}. */
    default Collection<String> commandNames(String name) {
        return List.of();
    }
}
