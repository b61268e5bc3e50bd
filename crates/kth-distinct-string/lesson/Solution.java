import java.util.HashMap;
import java.util.Map;

class Solution {
    public String kthDistinct(String[] arr, int k) {
        Map<String, Integer> counts = new HashMap<>();
        for (String word : arr) counts.merge(word, 1, Integer::sum);
        // The map has lost the order, so walk the list again.
        for (String word : arr) {
            if (counts.get(word) == 1 && --k == 0) return word;
        }
        return "";
    }
}
