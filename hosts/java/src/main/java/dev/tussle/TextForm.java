package dev.tussle;

/** The ways of writing a text for a client. This is not an enum, so that a new one breaks nobody's switch. */
public final class TextForm {
    /** A JSON component for Minecraft 1.21.5 and later. */
    public static final TextForm JSON = new TextForm("json");

    /** A JSON component for Minecraft 1.20.5 to 1.21.4. */
    public static final TextForm JSON_1_20_5 = new TextForm("json_1_20_5");

    /** A JSON component for Minecraft 1.16 to 1.20.4. */
    public static final TextForm JSON_1_16 = new TextForm("json_1_16");

    /** Section-sign codes. */
    public static final TextForm LEGACY = new TextForm("legacy");

    /** Terminal escapes. */
    public static final TextForm ANSI = new TextForm("ansi");

    public static final TextForm PLAIN = new TextForm("plain");

    private final String name;

    private TextForm(String name) {
        this.name = name;
    }

    /** Its name in JSON. */
    @Override
    public String toString() {
        return name;
    }
}
