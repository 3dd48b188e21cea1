package notation

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"
)

// shown adapts a parser to give its value, or its error, as text.
func shown[T any](parse func(string) (T, error)) func(string) (string, error) {
	return func(text string) (string, error) {
		value, err := parse(text)
		return fmt.Sprint(value), err
	}
}

var parsers = map[string]func(string) (string, error){
	"state": shown(ParseState), "pattern": shown(ParsePattern), "flat": shown(ParseFlat),
	"pos": shown(ParsePos), "chunk": shown(ParseChunk), "area": shown(ParseArea), "seeds": shown(ParseSeeds),
}

// Expected values are specified. One that starts with "column" is the start of an error.
var cases = []struct{ parser, text, want string }{
	{"pattern", "stone", "minecraft:stone"},
	{"pattern", "#lab:trees/big", "#lab:trees/big"},
	{"pattern", "Stone", `column 1: got "Stone", want lower case`},
	{"pattern", "a/b:c", `column 1: got "a/b", want a namespace`},
	{"pattern", "lab:", "column 5: got nothing more, want a #tag"},
	{"pattern", "größe", `column 3: got "ö"`},
	{"pattern", "", "column 1: got nothing more"},
	{"state", "oak_log[ axis=y , a=1 ]", "minecraft:oak_log[axis=y,a=1]"},
	{"state", "stone[]", "minecraft:stone"},
	{"state", "oak_log[axis]", `column 13: got "]"`},
	{"state", "oak_log[axis=y", "column 15: got nothing more"},
	{"state", "a[b=1,b=2]", `column 7: got "b", want each property only once`},
	{"state", "#logs", `column 1: got "#", want a block, not a tag`},
	{"pattern", "#logs[axis=x]", "#minecraft:logs[axis=x]"},
	{"flat", "bedrock, 2*dirt,snow[layers=2,a=b]", "{[{1 minecraft:bedrock} {2 minecraft:dirt} {1 minecraft:snow[layers=2,a=b]}] }"},
	{"flat", "3*minecraft:stone;minecraft:plains", "{[{3 minecraft:stone}] minecraft:plains}"},
	{"flat", "", "{[] }"},
	{"flat", "stone,-1*dirt", `column 7: got "-1", want a whole number from 0`},
	{"flat", "stone,,dirt", `column 7: got ","`},
	{"flat", "stone;#is_ocean", `column 7: got "#", want a biome`},
	{"flat", strings.Repeat("a,", maxLength), "column 1: got 524288 bytes"},
	{"pos", "8, 64,-8", "(8, 64, -8)"},
	{"pos", "8,64", "column 5: got nothing more, want X,Y,Z"},
	{"pos", "0,2147483648,0", `column 3: got "2147483648"`},
	{"chunk", "-3,+2", "(-3, 2)"},
	{"chunk", "1.5,2", `column 2: got "."`},
	{"area", "-4..3,7", "{(-4, 7) (3, 7)}"},
	{"area", "0..1,3..-4", `column 9: got "-4", want a whole number from 3`},
	{"seeds", "-9223372036854775808..24", "-9223372036854775808..24"},
	{"seeds", "5", "5"},
	{"seeds", "1..", "column 4: got nothing more"},
}

func TestParse(t *testing.T) {
	for _, c := range cases {
		got, err := parsers[c.parser](c.text)
		if err != nil {
			_, got, _ = strings.Cut(err.Error(), `", `)
		}
		if got != c.want && (err == nil || !strings.HasPrefix(got, c.want)) {
			t.Errorf("%s %.40q: got %s, want %s", c.parser, c.text, got, c.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range cases {
		f.Add(c.text[:min(len(c.text), 100)])
	}
	f.Fuzz(func(t *testing.T, text string) {
		for name, parse := range parsers {
			_, err := parse(text)
			if e, ok := errors.AsType[*textError](err); err != nil && (!ok || e.Column < 1 || e.Column > utf8.RuneCountInString(text)+1) {
				t.Errorf("%s: got %v, want an error with a column inside the text", name, err)
			}
		}
		if state, err := ParsePattern(text); err == nil {
			if again, err := ParsePattern(state.String()); err != nil || !reflect.DeepEqual(again, state) {
				t.Errorf("%v came back as %v, %v", state, again, err)
			}
		}
	})
}
