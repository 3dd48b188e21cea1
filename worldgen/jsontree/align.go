package jsontree

import (
	"slices"
	"strconv"

	"hzsh/worldgen/resource"
)

// maxAligned bounds the pairs of items that align scores. Past it, items pair up by position.
const maxAligned = 250_000

// unpaired stands for the partner of an item that has none.
const unpaired = -1

// align pairs the items of two lists, keeping the order of both, as a diff pairs lines.
// It returns, for each item of a, the index of its partner in b.
func align(a, b []*Node) []int {
	partners := slices.Repeat([]int{unpaired}, len(a))
	start := 0
	for start < min(len(a), len(b)) && Equal(a[start], b[start]) {
		partners[start] = start
		start++
	}
	endA, endB := len(a), len(b)
	for endA > start && endB > start && Equal(a[endA-1], b[endB-1]) {
		endA--
		endB--
		partners[endA] = endB
	}
	if (endA-start)*(endB-start) > maxAligned {
		for i := start; i < min(endA, endB); i++ {
			partners[i] = i
		}
		return partners
	}
	for i, j := range likeliestPairs(a[start:endA], b[start:endB]) {
		partners[start+i] = start + j
	}
	return partners
}

// likeliestPairs finds the pairs with the greatest total likeness, by the dynamic
// programme for a longest common subsequence. It maps indexes of a to those of b.
func likeliestPairs(a, b []*Node) map[int]int {
	leavesOfB := make([]leafSet, len(b))
	for j, item := range b {
		leavesOfB[j] = leavesOf(item)
	}
	best := make([][]int, len(a)+1) // best[i][j] is the total for a[i:] and b[j:]
	best[len(a)] = make([]int, len(b)+1)
	for i, item := range slices.Backward(a) {
		best[i] = make([]int, len(b)+1)
		leaves := leavesOf(item)
		for j := range slices.Backward(b) {
			best[i][j] = max(best[i+1][j], best[i][j+1], best[i+1][j+1]+leaves.likeness(leavesOfB[j]))
		}
	}
	pairs := map[int]int{}
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch best[i][j] {
		case best[i+1][j]:
			i++
		case best[i][j+1]:
			j++
		default:
			pairs[i] = j
			i++
			j++
		}
	}
	return pairs
}

// A leafSet holds the strings, numbers and booleans in a value, each with its key.
type leafSet map[[2]string]bool

func leavesOf(n *Node) leafSet {
	leaves := leafSet{}
	leaves.add("", n)
	return leaves
}

func (s leafSet) add(key string, n *Node) {
	switch n.Kind {
	case Array:
		for _, item := range n.Items {
			s.add(key, item)
		}
	case Object:
		for _, m := range n.Members {
			s.add(m.Key, m.Value)
		}
	case Number:
		value, _ := strconv.ParseFloat(n.Text, 64) // one out of range is an infinity, which will do
		s[[2]string{key, strconv.FormatFloat(value, 'g', -1, 32)}] = true
	default:
		s[[2]string{key, resource.Short(n.Text)}] = true
	}
}

// likeness grows with the square of the share of leaves in common, so that one exact
// pair outweighs several loose ones. It is at least 1, so that an item which took
// another's place pairs with it.
func (s leafSet) likeness(other leafSet) int {
	shared := 0
	for leaf := range s {
		if other[leaf] {
			shared++
		}
	}
	const whole = 1000
	share := whole * shared / max(1, len(s)+len(other)-shared)
	return 1 + share*share
}
