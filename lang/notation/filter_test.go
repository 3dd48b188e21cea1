package notation

import (
	"strings"
	"testing"

	"hzsh/runtime/trace"
)

var sampleWrite = &trace.Node{
	Kind: trace.Written, Pos: &trace.Point{-3, 70, 4}, State: "minecraft:oak_log[axis=y]", Before: "minecraft:air",
	Parent: &trace.Node{Kind: trace.Feature, Name: "tree", ID: "lab:oak"},
}

func TestFilterMatches(t *testing.T) {
	for text, want := range map[string]bool{
		"write": true, "read": false, "not read": true, "read or write": true, "write and y>70": false, "write y>=70": true,
		"x=-5..-3 z==4": true, "y<70": false, "y!=69,70": false, "kind=read,write": true, "bound<9": false,
		"state=oak_log[axis=y] before=air": true, "state=oak_log[axis=x]": false, "in=tree in=lab:oak": true, "name=tree": false,
		"read y=70 or draw": false,
	} {
		if filter, err := ParseFilter(text); err != nil || filter.Matches(sampleWrite) != want {
			t.Errorf("%q: got error %v, or a match other than %v", text, err, want)
		}
	}
}

func TestFilterErrors(t *testing.T) {
	for text, want := range map[string]string{
		"wrote": `got the kind "wrote"`, "write h=3": `column 7: got the key "h"`, "y=high": "want a number", "y<1..2": "want a number",
		"name<oak": "want = or !=", "state=oak_lug": "want a block", "write or": "want a filter", "": "want a filter",
	} {
		if _, err := ParseFilter(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzFilter(f *testing.F) {
	f.Add("not write state=oak_log[axis=y],stone and y>=-3 or x=1..2")
	f.Fuzz(func(t *testing.T, text string) {
		filter, err := ParseFilter(text)
		if (err == nil) == (filter == nil) {
			t.Errorf("got the filter %v with the error %v", filter, err)
		}
		filter.Matches(sampleWrite)
	})
}
