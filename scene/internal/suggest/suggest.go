// Package suggest finds the name that a user may have meant.
package suggest

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// Nearest returns the clause of an error message that offers the known name
// nearest to a wrong one.
func Nearest[T ~string](wrong T, known []T) string {
	if len(known) == 0 {
		return "there are none"
	}
	name, _ := closest(wrong, known)
	return fmt.Sprintf("did you mean `%s`?", name)
}

// Offer is [Nearest] for a short, fixed set, which it lists if none is close.
func Offer[T ~string](wrong T, known []T) string {
	if _, distance := closest(wrong, known); distance <= 4 {
		return Nearest(wrong, known)
	}
	var names []string
	for _, name := range known {
		if !slices.Contains(names, string(name)) {
			names = append(names, string(name))
		}
	}
	return Nearest(wrong, known) + " The choices: " + strings.Join(names, ", ")
}

// closest returns the known name with the least distance from a wrong one. Each edit counts 2, which leaves
// room to rank a name that contains the other between one edit and two.
func closest[T ~string](wrong T, known []T) (best T, least int) {
	const longest = 64 // keeps the search cheap; no name worth offering is longer
	typed := strings.ToLower(string(wrong[:min(len(wrong), longest)]))
	least = math.MaxInt
	for _, name := range known {
		candidate := strings.ToLower(string(name[:min(len(name), longest)]))
		distance := 2 * editDistance(typed, candidate)
		if len(typed) > 2 && len(candidate) > 2 && (strings.Contains(typed, candidate) || strings.Contains(candidate, typed)) {
			distance = min(distance, 3)
		}
		if distance < least {
			best, least = name, distance
		}
	}
	return best, least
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
