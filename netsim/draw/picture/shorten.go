package picture

import (
	"slices"
	"strconv"
	"unicode/utf8"
)

const ellipsis = "…"

// shorten returns the names, each of at most longest characters, which must be 8
// or more. An ellipsis marks what is left out, and names that differ still differ.
//
// A name loses its middle, since ids tend to differ at their ends. Names that
// would then be alike show the part where they differ or, failing that, a number.
func shorten(names []string, longest int) []string {
	var long []int
	for i, name := range names {
		if len(name) > longest && utf8.RuneCountInString(name) > longest {
			long = append(long, i)
		}
	}
	if len(long) == 0 {
		return names
	}
	short := slices.Clone(names)
	for _, i := range long {
		name, head := []rune(names[i]), (longest-1)/2
		short[i] = string(name[:head]) + ellipsis + string(name[len(name)-(longest-1-head):])
	}
	for _, group := range alike(names, short, long) {
		shared := sharedStart(names, group)
		for _, i := range group {
			short[i] = around([]rune(names[i]), shared, longest)
		}
	}
	numbers := map[string]int{}
	for _, group := range alike(names, short, long) {
		for _, i := range group {
			numbers[names[i]] = i + 1
		}
	}
	for _, i := range long {
		if n := numbers[names[i]]; n > 0 {
			tail := ellipsis + "#" + strconv.Itoa(n)
			short[i] = string([]rune(names[i])[:max(0, longest-utf8.RuneCountInString(tail))]) + tail
		}
	}
	return short
}

// alike returns the groups of places at which different names have one short form.
func alike(names, short []string, places []int) (groups [][]int) {
	byForm := map[string][]int{}
	for _, i := range places {
		byForm[short[i]] = append(byForm[short[i]], i)
	}
	for _, group := range byForm {
		if slices.ContainsFunc(group, func(i int) bool { return names[i] != names[group[0]] }) {
			groups = append(groups, group)
		}
	}
	return groups
}

// sharedStart counts the characters that all the names of a group begin with.
func sharedStart(names []string, group []int) int {
	start := []rune(names[group[0]])
	for _, i := range group[1:] {
		name, same := []rune(names[i]), 0
		for same < min(len(start), len(name)) && start[same] == name[same] {
			same++
		}
		start = start[:same]
	}
	return len(start)
}

// around returns the part of a name that has the given place near its middle.
func around(name []rune, place, longest int) string {
	width := longest - 2
	from := max(1, min(place-width/2, len(name)-width-1))
	return ellipsis + string(name[from:from+width]) + ellipsis
}
