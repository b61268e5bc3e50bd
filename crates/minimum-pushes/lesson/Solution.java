import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

class Solution {
    public int minimumPushes(String word) {
        Map<Character, Integer> counts = new HashMap<>();
        for (char letter : word.toCharArray()) counts.merge(letter, 1, Integer::sum);

        // The commonest 8 letters take one push each, the next 8 two, and so on.
        List<Integer> ranked = new ArrayList<>(counts.values());
        ranked.sort(Collections.reverseOrder());
        int total = 0;
        for (int rank = 0; rank < ranked.size(); rank++) {
            total += ranked.get(rank) * (rank / 8 + 1);
        }
        return total;
    }
}
