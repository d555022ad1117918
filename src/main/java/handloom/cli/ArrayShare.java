package handloom.cli;

import handloom.BadInputException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** One task's part of a Slurm job array: every {@code count}th item, from {@code index} on. */
record ArrayShare(int index, int count) {
    /** All of it, outside a job array. */
    static ArrayShare of(Map<String, String> environment) {
        if (!environment.containsKey("SLURM_ARRAY_TASK_ID")) {
            return new ArrayShare(0, 1);
        }
        int first = number(environment, "MIN");
        int count = number(environment, "COUNT");
        int span = number(environment, "MAX") - first;
        int step = count > 1 ? Math.max(1, span / (count - 1)) : 1;
        int offset = number(environment, "ID") - first;
        if (span != step * (count - 1) || offset % step != 0) {
            throw new BadInputException("the job array's task numbers must be evenly spaced, as in --array=0-7");
        }
        return new ArrayShare(offset / step, count);
    }

    private static int number(Map<String, String> environment, String suffix) {
        String name = "SLURM_ARRAY_TASK_" + suffix;
        String value = environment.getOrDefault(name, "");
        if (!value.matches("\\d{1,9}")) {
            throw new BadInputException(name + " is not a number");
        }
        return Integer.parseInt(value);
    }

    <T> List<T> of(List<T> all) {
        return IntStream.iterate(index, i -> i < all.size(), i -> i + count)
                .mapToObj(all::get)
                .toList();
    }
}
