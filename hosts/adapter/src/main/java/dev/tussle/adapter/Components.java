package dev.tussle.adapter;

import com.google.gson.JsonElement;
import dev.tussle.Text;
import java.util.function.UnaryOperator;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.ComponentLike;
import net.kyori.adventure.text.TextComponent;
import net.kyori.adventure.text.TranslatableComponent;
import net.kyori.adventure.text.event.HoverEvent;
import net.kyori.adventure.text.event.HoverEvent.ShowEntity;
import net.kyori.adventure.text.event.HoverEvent.ShowItem;
import net.kyori.adventure.text.serializer.gson.GsonComponentSerializer;
import net.kyori.adventure.text.serializer.plain.PlainTextComponentSerializer;
import org.jspecify.annotations.Nullable;

/** The engine's text, to and from Adventure's. */
public final class Components {
    private Components() {}

    /**
     * The text, or only its words if it holds something that the game would refuse: a client is cut off by a hover
     * that it cannot read.
     *
     * @param items gives an item's hover in the form that the game can send, or throws
     */
    public static Component of(Text text, UnaryOperator<ShowItem> items) {
        try {
            return withItems(GsonComponentSerializer.gson().deserializeFromTree(text.rendered()), items);
        } catch (RuntimeException refused) {
            return Component.text(text.plain());
        }
    }

    /** The words of a name, if there is one. */
    public static @Nullable String plain(@Nullable Component name) {
        if (name instanceof TextComponent words && words.children().isEmpty()) {
            return words.content();
        }
        return name == null ? null : PlainTextComponentSerializer.plainText().serialize(name);
    }

    /** A death message for an event. If its weapon has too much data for one, the hover shows the bare item. */
    static JsonElement toJson(Component message) {
        GsonComponentSerializer gson = GsonComponentSerializer.gson();
        JsonElement whole = gson.serializeToTree(message);
        return Stacks.fits(whole)
                ? whole
                : gson.serializeToTree(withItems(message, item -> ShowItem.showItem(item.item(), item.count())));
    }

    private static Component withItems(Component text, UnaryOperator<ShowItem> items) {
        UnaryOperator<Component> inner = part -> withItems(part, items);
        Component changed = text.children(text.children().stream().map(inner).toList());
        if (changed instanceof TranslatableComponent translation) {
            changed = translation.arguments(translation.arguments().stream()
                    .map(ComponentLike::asComponent)
                    .map(inner)
                    .toList());
        }
        HoverEvent<?> hover = changed.hoverEvent();
        return switch (hover == null ? null : hover.value()) {
            case ShowItem item -> changed.hoverEvent(HoverEvent.showItem(items.apply(item)));
            case Component tip -> changed.hoverEvent(HoverEvent.showText(inner.apply(tip)));
            case ShowEntity entity
            when entity.name() != null ->
                changed.hoverEvent(HoverEvent.showEntity(entity.name(inner.apply(entity.name()))));
            case null, default -> changed;
        };
    }
}
