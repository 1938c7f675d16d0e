package dev.tussle;

import com.google.gson.FieldNamingPolicy;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonDeserializationContext;
import com.google.gson.JsonDeserializer;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializationContext;
import com.google.gson.JsonSerializer;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The engine's JSON, to and from our types. Their fields are its keys, in camel case, and other keys are skipped. */
final class Json {
    private static final Map<String, Class<?>> EFFECTS = effectTypes();

    static final Gson GSON = builder().create();

    private Json() {}

    static List<String> effectNames() {
        return List.copyOf(EFFECTS.keySet());
    }

    static String effectName(Class<?> type) {
        return type.getSimpleName().replaceAll("\\B[A-Z]", "_$0").toLowerCase(Locale.ROOT);
    }

    static String write(Event event) {
        boolean hit = event.kind.isHit();
        EventFields fields = new EventFields(
                event.kind.toString(),
                hit ? event.subject : null,
                hit ? null : event.subject,
                event.attacker,
                event.source,
                hit ? event.item : null,
                hit ? null : event.item,
                event.amount,
                event.stage,
                event.damageType,
                event.damageTags,
                event.origin,
                event.difficulty,
                event.reason,
                event.name,
                event.module,
                event.args,
                event.data,
                event.message,
                event.drops,
                event.experience,
                event.ticks,
                event.nearby,
                event.notes,
                event.cause,
                event.answers,
                event.explain);
        return partOfEvent(fields);
    }

    static String write(List<Answer> answers) {
        return partOfEvent(answers);
    }

    private static String partOfEvent(Object part) {
        try {
            return GSON.toJson(part);
        } catch (IllegalArgumentException notFinite) {
            throw new TussleException(TussleException.Kind.BAD_EVENT, "the event holds a number that is not finite");
        }
    }

    static Outcome outcome(String json) {
        return GSON.fromJson(json, Outcome.class);
    }

    private static GsonBuilder builder() {
        GsonBuilder builder = new GsonBuilder()
                .disableHtmlEscaping()
                .serializeNulls() // Or nulls would vanish from custom data and from items' components.
                .setFieldNamingPolicy(FieldNamingPolicy.LOWER_CASE_WITH_UNDERSCORES)
                .registerTypeAdapter(Effect.class, (JsonDeserializer<Effect>) Json::effect)
                .registerTypeAdapter(Answer.class, (JsonSerializer<Answer>) Json::answer);
        convert(builder, EntityId.class, Json::writeId, Json::readId);
        convert(builder, Vector.class, Json::writeVector, Json::readVector);
        convert(builder, Stage.class, Json::writeStage, Json::readStage);
        // The engine's counts are unsigned, and a module may give any of them.
        JsonDeserializer<Integer> saturated =
                (json, sort, context) -> Math.clamp(json.getAsLong(), Integer.MIN_VALUE, Integer.MAX_VALUE);
        return builder.registerTypeAdapter(int.class, saturated).registerTypeAdapter(Integer.class, saturated);
    }

    private static <T> void convert(
            GsonBuilder builder, Class<T> type, Function<T, JsonElement> write, Function<JsonElement, T> read) {
        builder.registerTypeHierarchyAdapter(type, (JsonSerializer<T>) (value, sort, context) -> write.apply(value));
        builder.registerTypeAdapter(type, (JsonDeserializer<T>) (json, sort, context) -> read.apply(json));
    }

    private static Map<String, Class<?>> effectTypes() {
        Map<String, Class<?>> types = new TreeMap<>();
        for (Class<?> type : Effect.class.getDeclaredClasses()) {
            if (type.isRecord() && Effect.class.isAssignableFrom(type)) {
                types.put(effectName(type), type);
            }
        }
        return types;
    }

    private static Effect effect(JsonElement json, Type declared, JsonDeserializationContext context) {
        JsonObject fields = json.getAsJsonObject();
        Class<?> type = EFFECTS.get(fields.get("effect").getAsString());
        if (type == null) {
            return new Effect.Unknown(fields);
        }
        if (fields.has("plain")) {
            JsonObject text = new JsonObject();
            text.add("plain", fields.remove("plain"));
            text.add("text", fields.remove("text"));
            fields.add("text", text);
        }
        return context.deserialize(fields, type);
    }

    private static JsonElement answer(Answer answer, Type declared, JsonSerializationContext context) {
        JsonObject fields = context.serialize(answer.question()).getAsJsonObject();
        fields.add("value", context.serialize(answer.value()));
        return fields;
    }

    static JsonElement writeId(EntityId id) {
        return switch (id) {
            case EntityId.Numeric(long number) -> new JsonPrimitive(number);
            case EntityId.Uuid(UUID uuid) -> new JsonPrimitive(uuid.toString());
        };
    }

    private static EntityId readId(JsonElement json) {
        return json.getAsJsonPrimitive().isNumber()
                ? EntityId.of(json.getAsLong())
                : EntityId.of(UUID.fromString(json.getAsString()));
    }

    private static JsonElement writeVector(Vector vector) {
        JsonArray json = new JsonArray(3);
        json.add(vector.x());
        json.add(vector.y());
        json.add(vector.z());
        return json;
    }

    private static Vector readVector(JsonElement json) {
        JsonArray list = json.getAsJsonArray();
        return new Vector(
                list.get(0).getAsDouble(),
                list.get(1).getAsDouble(),
                list.get(2).getAsDouble());
    }

    private static JsonElement writeStage(Stage stage) {
        return new JsonPrimitive(stage.name().toLowerCase(Locale.ROOT));
    }

    private static Stage readStage(JsonElement json) {
        return Stage.valueOf(json.getAsString().toUpperCase(Locale.ROOT));
    }

    private record EventFields(
            String event,
            @Nullable Entity victim,
            @Nullable Entity entity,
            @Nullable Entity attacker,
            @Nullable Entity source,
            @Nullable Item weapon,
            @Nullable Item item,
            double amount,
            Stage stage,
            String damageType,
            List<String> damageTags,
            @Nullable Vector origin,
            String difficulty,
            String reason,
            @Nullable String name,
            String module,
            String args,
            @Nullable JsonElement data,
            @Nullable JsonElement message,
            List<Item> drops,
            int experience,
            int ticks,
            List<Entity> nearby,
            Map<String, Object> notes,
            @Nullable Cause cause,
            List<Answer> answers,
            boolean explain) {}
}
