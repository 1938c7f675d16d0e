package dev.tussle.paper;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Finding an item's tag in the SNBT that Paper writes. */
class ItemTagsTest extends MockServer {
    @Test
    void onlyAStringAtTheTopLevelIsATag() {
        assertEquals(Optional.of("a.b"), ItemTags.find("{ids:[I;1,2],n:{x:1b},\"tussle:tag\":\"a.b\"}"));
        assertEquals(Optional.empty(), ItemTags.find("{inner:{\"tussle:tag\":\"a\"},\"tussle:tag\":3}"));
        assertEquals(Optional.empty(), ItemTags.find("{note:'\"tussle:tag\":\"a\"'}"));
        assertEquals(
                Optional.of("a"), ItemTags.find("{page:\"" + "x\\\\".repeat(200_000) + "\",\"tussle:tag\":\"a\"}"));
    }

    @Test
    void anyTagIsFoundWhateverTextIsBesideIt() {
        Random random = new Random(18);
        for (int round = 0; round < 1000; round++) {
            String tag = text(random);
            String snbt = "{a:%s,b:{\"tussle:tag\":%s},\"tussle:tag\":%s}"
                    .formatted(quoted(text(random), random), quoted(text(random), random), quoted(tag, random));
            assertEquals(Optional.of(tag), ItemTags.find(snbt), snbt);
        }
    }

    private static String text(Random random) {
        StringBuilder text = new StringBuilder();
        random.ints(random.nextInt(8), 0, 9).forEach(index -> text.append("{}\"'\\:,$é".charAt(index)));
        return text.toString();
    }

    private static String quoted(String text, Random random) {
        String quote = random.nextBoolean() ? "\"" : "'";
        return quote + text.replace("\\", "\\\\").replace(quote, "\\" + quote) + quote;
    }
}
