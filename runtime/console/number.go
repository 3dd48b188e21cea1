package console

import (
	"fmt"
	"strings"
)

// Plural counts things whose plural ends in s: "1 chunk", "2 chunks".
func Plural[N int | int32 | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// Thousands puts commas among the leading digits of a number without a sign.
func Thousands(number string) string {
	whole := len(number) - len(strings.TrimLeft(number, "0123456789"))
	for i := whole - 3; i > 0; i -= 3 {
		number = number[:i] + "," + number[i:]
	}
	return number
}

// Some lists the first few names, and counts the rest: "a, b, and 3 more".
func Some(names []string, most int) string {
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s, and %d more", strings.Join(names[:most], ", "), len(names)-most)
}

// Listed lists names as a sentence does, in at most so many parts: "a, b and 3 more".
func Listed(names []string, most int) string {
	last := len(names) - 1
	switch {
	case len(names) > most:
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most-1], ", "), len(names)-most+1)
	case len(names) > 1:
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}
