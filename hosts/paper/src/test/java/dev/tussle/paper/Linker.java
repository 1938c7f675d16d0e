package dev.tussle.paper;

import java.lang.invoke.MethodType;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Finds what would throw a {@link LinkageError} in some classes, without running them. Java finds most only on use. */
final class Linker extends ClassLoader {
    private final Map<String, byte[]> classes = new HashMap<>();
    private final Map<Class<?>, Map<String, Member>> members = new HashMap<>();

    Linker(ClassLoader libraries, Map<String, byte[]> classes, Map<String, String> renames) {
        super(libraries);
        classes.forEach((name, code) -> {
            ClassWriter renamed = new ClassWriter(0);
            new ClassReader(code).accept(new ClassRemapper(renamed, new SimpleRemapper(renames)), 0);
            this.classes.put(name, renamed.toByteArray());
        });
    }

    Set<String> faults() {
        Set<String> faults = new TreeSet<>();
        classes.forEach((name, code) -> {
            ClassNode parsed = new ClassNode();
            new ClassReader(code).accept(parsed, 0);
            note(faults, name, () -> checkComplete(load(parsed.name)));
            for (var method : parsed.methods) {
                method.instructions.forEach(instruction -> note(faults, name, () -> check(instruction)));
            }
        });
        return faults;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        byte[] code = classes.get(name);
        return code == null ? super.findClass(name) : defineClass(name, code, 0, code.length);
    }

    private static void note(Set<String> faults, String name, Runnable check) {
        try {
            check.run();
        } catch (LinkageError | TypeNotPresentException fault) {
            faults.add(name + ": " + fault);
        }
    }

    /** Listing a class's methods also has Java verify its code. */
    private void checkComplete(Class<?> type) {
        for (var method : type.getMethods()) {
            if (Modifier.isAbstract(method.getModifiers()) && !Modifier.isAbstract(type.getModifiers())) {
                throw new AbstractMethodError(method.toString());
            }
        }
    }

    private void check(Object part) {
        switch (part) {
            case MethodInsnNode call ->
                checkMember(call.owner, call.name + call.desc, call.getOpcode() == Opcodes.INVOKESTATIC, call.itf);
            case FieldInsnNode field ->
                checkMember(field.owner, field.name + field.desc, field.getOpcode() <= Opcodes.PUTSTATIC, null);
            case Handle handle -> {
                boolean isField = handle.getTag() <= Opcodes.H_PUTSTATIC;
                checkMember(
                        handle.getOwner(),
                        handle.getName() + handle.getDesc(),
                        Set.of(Opcodes.H_GETSTATIC, Opcodes.H_PUTSTATIC, Opcodes.H_INVOKESTATIC)
                                .contains(handle.getTag()),
                        isField ? null : handle.isInterface());
            }
            case InvokeDynamicInsnNode dynamic -> {
                check(Type.getType(dynamic.desc));
                Arrays.stream(dynamic.bsmArgs).forEach(this::check);
            }
            case TypeInsnNode use -> load(use.desc);
            case LdcInsnNode constant -> check(constant.cst);
            case Type type -> {
                String descriptor = type.getSort() == Type.METHOD ? type.getDescriptor() : "()" + type;
                var unused = MethodType.fromMethodDescriptorString(descriptor, this);
            }
            default -> {}
        }
    }

    /** A call names its owner as a class or as an interface, and fails if that has changed. A field's use does not. */
    private void checkMember(String owner, String wanted, boolean isStatic, Boolean isInterface) {
        if (owner.startsWith("java/")) {
            return;
        }
        Class<?> type = load(owner);
        Member found = members(type).get(wanted);
        if (found == null
                || (wanted.startsWith("<init>") && found.getDeclaringClass() != type)
                || Modifier.isStatic(found.getModifiers()) != isStatic
                || (isInterface != null && isInterface != type.isInterface())
                || (found.getDeclaringClass().getClassLoader() != this
                        && (found.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) == 0)) {
            throw new IncompatibleClassChangeError(owner + "." + wanted);
        }
    }

    private Class<?> load(String internalName) {
        try {
            return Class.forName(internalName.replace('/', '.'), false, this);
        } catch (ClassNotFoundException missing) {
            throw new TypeNotPresentException(internalName, missing);
        }
    }

    /** A class's own and inherited members, by name and descriptor. */
    private Map<String, Member> members(Class<?> type) {
        if (!members.containsKey(type)) {
            Map<String, Member> all = new HashMap<>();
            Stream.concat(
                            Arrays.stream(type.getInterfaces()),
                            Stream.ofNullable(type.isInterface() ? Object.class : type.getSuperclass()))
                    .forEach(parent -> all.putAll(members(parent)));
            Arrays.stream(type.getDeclaredFields())
                    .forEach(it -> all.put(it.getName() + Type.getDescriptor(it.getType()), it));
            Arrays.stream(type.getDeclaredMethods())
                    .forEach(it -> all.put(it.getName() + Type.getMethodDescriptor(it), it));
            Arrays.stream(type.getDeclaredConstructors())
                    .forEach(it -> all.put("<init>" + Type.getConstructorDescriptor(it), it));
            members.put(type, all);
        }
        return members.get(type);
    }
}
