package dev.tussle.adapter;

import dev.tussle.Effect;
import java.time.Duration;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import net.kyori.adventure.audience.Audience;
import net.kyori.adventure.bossbar.BossBar;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.title.Title;
import net.kyori.adventure.title.Title.Times;
import net.kyori.adventure.title.TitlePart;
import net.kyori.adventure.util.Ticks;
import org.jspecify.annotations.Nullable;

/** What a map shows on one player's screen: messages, titles and boss bars. */
final class Hud {
    /** A client has room for far fewer. */
    private static final int MAX_BARS = 32;

    private static final Times USUAL_TIMES = Title.DEFAULT_TIMES;

    private final Audience player;
    private final Map<String, BossBar> bars = new LinkedHashMap<>();
    private long titleEnds;

    /** A client keeps the last times that it was sent. */
    private Times times = USUAL_TIMES;

    Hud(Audience player) {
        this.player = player;
    }

    void send(String channel, Component text, Effect.MessageOptions options, long now) {
        switch (channel) {
            case "action_bar" -> player.sendActionBar(text);
            case "title" -> showTitle(text, times(options), now);
            case "subtitle" -> {
                player.sendTitlePart(TitlePart.SUBTITLE, text);
                // A client shows a subtitle only while it shows a title.
                if (now >= titleEnds) {
                    showTitle(Component.empty(), times(options), now);
                } else if (!times(options).equals(USUAL_TIMES)) {
                    setTimes(times(options), now);
                }
            }
            default -> player.sendMessage(text);
        }
    }

    void showBar(Effect.BossBar effect, Effect.BossBarOptions options, Component title) {
        float progress = (float) Math.clamp(effect.progress(), 0, 1);
        BossBar.Color color = BossBar.Color.NAMES.valueOr(effect.color(), BossBar.Color.PURPLE);
        BossBar.Overlay style = options.style() == null
                ? BossBar.Overlay.PROGRESS
                : BossBar.Overlay.NAMES.valueOr(options.style(), BossBar.Overlay.PROGRESS);
        BossBar shown = bars.get(effect.id());
        if (shown != null) {
            shown.name(title).progress(progress).color(color).overlay(style).flags(flags(options));
        } else if (bars.size() < MAX_BARS) {
            BossBar bar = BossBar.bossBar(title, progress, color, style, flags(options));
            bars.put(effect.id(), bar);
            player.showBossBar(bar);
        }
    }

    void hideBar(String id) {
        BossBar bar = bars.remove(id);
        if (bar != null) {
            player.hideBossBar(bar);
        }
    }

    /** Hiding comes first, because a server sends nothing for a bar that it believes the player has. */
    void showBarsAgain() {
        bars.values().forEach(player::hideBossBar);
        bars.values().forEach(player::showBossBar);
    }

    void clear() {
        bars.values().forEach(player::hideBossBar);
        bars.clear();
        setTimes(USUAL_TIMES, 0);
    }

    private void showTitle(Component text, Times wanted, long now) {
        setTimes(wanted, now);
        player.sendTitlePart(TitlePart.TITLE, text);
    }

    private void setTimes(Times wanted, long now) {
        if (!wanted.equals(USUAL_TIMES) || !times.equals(USUAL_TIMES)) {
            player.sendTitlePart(TitlePart.TIMES, wanted);
        }
        times = wanted;
        titleEnds =
                now + times.fadeIn().plus(times.stay()).plus(times.fadeOut()).dividedBy(Ticks.duration(1));
    }

    private static Set<BossBar.Flag> flags(Effect.BossBarOptions options) {
        Set<BossBar.Flag> flags = EnumSet.noneOf(BossBar.Flag.class);
        if (options.fog()) {
            flags.add(BossBar.Flag.CREATE_WORLD_FOG);
        }
        if (options.dark()) {
            flags.add(BossBar.Flag.DARKEN_SCREEN);
        }
        if (options.music()) {
            flags.add(BossBar.Flag.PLAY_BOSS_MUSIC);
        }
        return flags;
    }

    private static Times times(Effect.MessageOptions options) {
        return Times.times(
                duration(options.fadeIn(), USUAL_TIMES.fadeIn()),
                duration(options.stay(), USUAL_TIMES.stay()),
                duration(options.fadeOut(), USUAL_TIMES.fadeOut()));
    }

    private static Duration duration(@Nullable Integer ticks, Duration usual) {
        return ticks == null ? usual : Ticks.duration(ticks);
    }
}
