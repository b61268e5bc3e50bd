package gridkit;

import java.io.BufferedReader;
import java.io.FileReader;
import java.io.FileWriter;
import java.io.Writer;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Answers each case: GridKitHarness CLASS METHOD in-place|returns PARAMETER_TYPE... */
final class GridKitHarness {
    private final String line;
    private int at;

    private GridKitHarness(String line) {
        this.line = line;
    }

    public static void main(String[] words) {
        // The thread's stack is large, for deep recursion.
        new Thread(null, () -> {
            try {
                serve(words);
            } catch (InvocationTargetException | ExceptionInInitializerError wrapped) {
                fail(wrapped.getCause());
            } catch (Throwable error) {
                fail(error);
            }
        }, "solution", 64L << 20).start();
    }

    private static void serve(String[] words) throws Exception {
        Class<?> owner = Class.forName(words[0]);
        Method method = find(owner, words[1], Arrays.copyOfRange(words, 3, words.length));
        Class<?>[] types = method.getParameterTypes();
        try (BufferedReader cases = new BufferedReader(new FileReader("cases"));
                Writer answers = new FileWriter("answers", true)) {
            for (String line; (line = cases.readLine()) != null;) {
                GridKitHarness reader = new GridKitHarness(line);
                Object[] arguments = Arrays.stream(types).map(reader::read).toArray();
                Object solution = Modifier.isStatic(method.getModifiers()) ? null : create(owner);
                long start = System.nanoTime();
                Object returned = method.invoke(solution, arguments);
                StringBuilder answer = new StringBuilder().append(System.nanoTime() - start).append(' ');
                write(words[2].equals("in-place") ? arguments[0] : returned, answer);
                answers.append(answer.append('\n')).flush();
            }
        }
        // The judge reads our peak memory, and then ends us.
        Thread.sleep(10_000);
    }

    private static Method find(Class<?> owner, String name, String[] types) throws NoSuchMethodException {
        for (Method method : owner.getDeclaredMethods()) {
            Object[] own = Arrays.stream(method.getParameterTypes()).map(Class::getSimpleName).toArray();
            if (method.getName().equals(name) && Arrays.equals(own, types)) {
                method.setAccessible(true);
                return method;
            }
        }
        throw new NoSuchMethodException(name + "(" + String.join(", ", types) + ")");
    }

    /** An inner class needs an instance of the class around it. */
    private static Object create(Class<?> type) throws ReflectiveOperationException {
        Class<?> outer = Modifier.isStatic(type.getModifiers()) ? null : type.getEnclosingClass();
        Constructor<?> constructor = outer == null ? type.getDeclaredConstructor() : type.getDeclaredConstructor(outer);
        constructor.setAccessible(true);
        return outer == null ? constructor.newInstance() : constructor.newInstance(create(outer));
    }

    /** Starts on the bracket or comma before a value, and ends on the one after it. No list is empty. */
    private Object read(Class<?> type) {
        int start = ++at;
        if (type.isArray()) {
            List<Object> items = new ArrayList<>();
            while (line.charAt(at) != ']') {
                items.add(read(type.getComponentType()));
            }
            at++;
            Object array = Array.newInstance(type.getComponentType(), items.size());
            for (int index = 0; index < items.size(); index++) {
                Array.set(array, index, items.get(index));
            }
            return array;
        }
        if (type == int.class || type == boolean.class) {
            while (line.charAt(at) != ',' && line.charAt(at) != ']') {
                at++;
            }
            String word = line.substring(start, at);
            return type == int.class ? (Object) Integer.valueOf(word) : Boolean.valueOf(word);
        }
        StringBuilder text = new StringBuilder();
        while (line.charAt(++at) != '"') {
            text.append(line.charAt(line.charAt(at) == '\\' ? ++at : at));
        }
        at++;
        return type == char.class ? (Object) text.charAt(0) : text.toString();
    }

    private static void write(Object value, StringBuilder json) {
        if (value == null || value instanceof Number || value instanceof Boolean) {
            json.append(value);
        } else if (value instanceof List) {
            // For some problems the site asks for a list, and for others an array.
            write(((List<?>) value).toArray(), json);
        } else if (value.getClass().isArray()) {
            json.append('[');
            for (int index = 0; index < Array.getLength(value); index++) {
                write(Array.get(value, index), index > 0 ? json.append(',') : json);
            }
            json.append(']');
        } else {
            json.append('"');
            for (char c : value.toString().toCharArray()) {
                boolean isPlain = c >= ' ' && c <= '~' && c != '"' && c != '\\';
                json.append(isPlain ? String.valueOf(c) : String.format("\\u%04x", (int) c));
            }
            json.append('"');
        }
    }

    /** The judge looks for the mark, and picks the solution's own lines from the trace. */
    private static void fail(Throwable error) {
        System.out.flush();
        System.err.print('\u001f');
        error.printStackTrace();
        System.err.flush();
        Runtime.getRuntime().halt(1);
    }
}
