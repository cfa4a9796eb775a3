// Calls a method of n on a new instance. Its arguments are the names of the class and the method.
import java.io.PrintWriter;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;
import java.util.stream.Collectors;

class QueensideDriver {
    public static void main(String[] names) throws Throwable {
        int n = new Scanner(System.in).nextInt();
        Class<?> solver = Class.forName(names[0]);
        Method method = solver.getDeclaredMethod(names[1], int.class);
        method.setAccessible(true);
        Object result;
        try {
            result = method.invoke(Modifier.isStatic(method.getModifiers()) ? null : instance(solver), n);
        } catch (InvocationTargetException wrapped) {
            throw wrapped.getCause();
        }
        try (PrintWriter file = new PrintWriter("result.jsonl", "UTF-8")) {
            List<Object> items = items(result);
            file.println(items == null ? "{\"value\": " + json(result) + "}" : "{}");
            if (items != null) items.forEach(item -> file.println(json(item)));
        }
    }

    static Object instance(Class<?> type) throws ReflectiveOperationException {
        // An inner class is made from an instance of the class around it.
        Class<?> outer = Modifier.isStatic(type.getModifiers()) ? null : type.getDeclaringClass();
        Constructor<?> constructor = outer == null ? type.getDeclaredConstructor() : type.getDeclaredConstructor(outer);
        constructor.setAccessible(true);
        return outer == null ? constructor.newInstance() : constructor.newInstance(instance(outer));
    }

    static List<Object> items(Object value) {
        List<Object> items = new ArrayList<>();
        if (value instanceof Iterable) {
            ((Iterable<?>) value).forEach(items::add);
        } else if (value != null && value.getClass().isArray()) {
            for (int at = 0; at < Array.getLength(value); at++) items.add(Array.get(value, at));
        } else {
            return null;
        }
        return items;
    }

    static String json(Object value) {
        if (value == null || value instanceof Number || value instanceof Boolean) return "" + value;
        List<Object> items = items(value);
        if (items != null) return items.stream().map(item -> json(item)).collect(Collectors.joining(",", "[", "]"));
        return '"' + value.toString().replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
    }
}
