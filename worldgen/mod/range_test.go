package mod

import (
	"strings"
	"testing"

	"hzsh/worldgen/upgrade"
)

// The expected values in this package are specified: they follow from the loaders' rules.

// held names the first and the last release in a range, and counts the holes between them.
func held(r Range) string {
	var names []string
	last := -1
	for i, release := range upgrade.Releases {
		if !r(mustVersion(release.Name)) {
			continue
		}
		if last < 0 || i > last+1 {
			names = append(names, release.Name)
		} else {
			first, _, _ := strings.Cut(names[len(names)-1], "..")
			names[len(names)-1] = first + ".." + release.Name
		}
		last = i
	}
	return strings.Join(names, " ")
}

const every26 = "1.20..26.3"

func TestRanges(t *testing.T) {
	for _, c := range []struct {
		parse      rangeParser
		text, want string
	}{
		{parseFabricRange, "*", every26},
		{parseFabricRange, "", every26},
		{parseFabricRange, "1.21", "1.21"},
		{parseFabricRange, "=1.21.0", "1.21"},
		{parseFabricRange, ">=1.21 <1.21.2", "1.21..1.21.1"},
		{parseFabricRange, ">1.21.9 <=26.1", "1.21.10..26.1"},
		{parseFabricRange, "~1.21.2", "1.21.2..1.21.11"},
		{parseFabricRange, "^1.20.6", "1.20.6..1.21.11"},
		{parseFabricRange, "1.20.x", "1.20..1.20.6"},
		{parseFabricRange, "1.x", "1.20..1.21.11"},
		{parseFabricRange, "~26.1-", "26.1..26.1.2"},
		{parseFabricRange, ">=1.21-rc.1 <1.21.2-", "1.21..1.21.1"},
		{parseFabricRange, "1.21-rc.1", ""},
		{parseQuiltRange, "1.21", "1.21..1.21.11"},
		{parseQuiltRange, "=1.21", "1.21"},
		{parseMavenRange, "[1.21,1.22)", "1.21..1.21.11"},
		{parseMavenRange, "[1.21.1]", "1.21.1"},
		{parseMavenRange, "( 1.21 , 1.21.2 ]", "1.21.1..1.21.2"},
		{parseMavenRange, "[26.2,)", "26.2..26.3"},
		{parseMavenRange, "(,1.20.1]", "1.20..1.20.1"},
		{parseMavenRange, "[1.20.1],[1.21,1.21.1]", "1.20.1 1.21..1.21.1"},
		{parseMavenRange, "1.21", every26},
		{parseMavenRange, "", every26},
	} {
		r, err := c.parse(c.text)
		if err != nil {
			t.Errorf("%q: %v", c.text, err)
		} else if got := held(r); got != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}

func TestBadRanges(t *testing.T) {
	for _, text := range []string{">=1.21.x", "=>1.21", "1.21 || 1.22", "24w14a", "1..2", ">=", "99999999999"} {
		if _, err := parseFabricRange(text); err == nil {
			t.Errorf("got no error for Fabric's %q", text)
		}
	}
	for _, text := range []string{"[1.21", "1.21]", "(1.21)", "[]", "[a,b]", "[1,2,3]", "[1.21]x"} {
		if _, err := parseMavenRange(text); err == nil {
			t.Errorf("got no error for Maven's %q", text)
		}
	}
}

// FuzzRange holds the parsers against each other where their notations can say the same.
func FuzzRange(f *testing.F) {
	for _, seed := range []string{"1.21", ">=1.21 <1.21.2", "~26.1-", "1.x", "[1.21,1.22)", "[1.20.1],(1.21,]", "1.21-rc.1+b"} {
		f.Add(seed, "1.21.1")
	}
	f.Fuzz(func(t *testing.T, text, asked string) {
		v, err := ParseVersion(asked)
		if err != nil {
			v = Version{}
		}
		for _, parse := range []rangeParser{parseFabricRange, parseQuiltRange, parseMavenRange} {
			if r, err := parse(text); (r == nil) == (err == nil) {
				t.Fatalf("%q: got the range %p and the error %v, want one of the two", text, r, err)
			} else if r != nil {
				r(v)
			}
		}
		bound, err := ParseVersion(text)
		if err != nil || strings.ContainsAny(text, "[](),xX*") || len(strings.Fields(" "+text+"_ ")) != 1 {
			return
		}
		if bound.Compare(v) != -v.Compare(bound) {
			t.Errorf("%q and %q compare differently each way", text, asked)
		}
		for fabric, maven := range map[string]string{">=" + text: "[" + text + ",)", "<" + text: "(," + text + ")", text: "[" + text + "]"} {
			a, errA := parseFabricRange(fabric)
			b, errB := parseMavenRange(maven)
			if errA != nil || errB != nil || a(v) != b(v) {
				t.Errorf("%q and %q disagree on %q: %v, %v", fabric, maven, asked, errA, errB)
			}
		}
	})
}
