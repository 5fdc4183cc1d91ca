package scene

import (
	"fmt"
	"strings"
)

// Suggest returns the clause of an error message that offers the known name
// nearest to a wrong one.
func Suggest[T ~string](wrong T, known []T) string {
	if len(known) == 0 {
		return "there are none"
	}
	const longest = 64 // keeps the search cheap; no name worth offering is longer
	typed := strings.ToLower(string(wrong[:min(len(wrong), longest)]))
	nearest, least := known[0], 1<<30
	for _, name := range known {
		candidate := strings.ToLower(string(name[:min(len(name), longest)]))
		distance := 2 * editDistance(typed, candidate)
		if len(typed) > 2 && len(candidate) > 2 && (strings.Contains(typed, candidate) || strings.Contains(candidate, typed)) {
			distance = min(distance, 3) // better than two slips, worse than one
		}
		if distance < least {
			nearest, least = name, distance
		}
	}
	return fmt.Sprintf("did you mean `%s`?", nearest)
}

func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
