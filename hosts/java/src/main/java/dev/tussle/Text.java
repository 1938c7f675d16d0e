package dev.tussle;

import com.google.gson.JsonElement;
import com.google.gson.annotations.SerializedName;

/**
 * A text in an outcome.
 *
 * @param plain the words alone
 * @param rendered the text in the form that the map was opened with: a Minecraft text component, or else a string
 */
public record Text(String plain, @SerializedName("text") JsonElement rendered) {}
