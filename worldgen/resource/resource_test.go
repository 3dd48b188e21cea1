package resource

import "testing"

// The expected values follow from the rules for ids in the specification of the formats.
func TestParse(t *testing.T) {
	for text, want := range map[string]ID{
		"stone":           {"minecraft", "stone", false},
		":stone":          {"minecraft", "stone", false},
		"lab:trees/fir.2": {"lab", "trees/fir.2", false},
		"#logs":           {"minecraft", "logs", true},
		"#lab:":           {"lab", "", true},
	} {
		got, err := Parse(text)
		if err != nil || got != want {
			t.Errorf("%q: got %+v and error %v, want %+v", text, got, err, want)
		}
		if again := Split(got.String()); again != want {
			t.Errorf("%q prints as %q, which is %+v", text, got, again)
		}
		if _, err := ParseFull(text); (err != nil) != want.Tag {
			t.Errorf("%q: got error %v where no tag is allowed", text, err)
		}
	}
	for _, text := range []string{"Stone", "a/b:c", "a:b:c", "##logs", "oak log"} {
		if got, err := Parse(text); err == nil {
			t.Errorf("%q: got %+v, want an error", text, got)
		}
	}
}

func TestShort(t *testing.T) {
	for id, want := range map[string]string{
		"minecraft:stone":   "stone",
		"#minecraft:logs":   "#logs",
		"lab:stone":         "lab:stone",
		"myminecraft:stone": "myminecraft:stone",
	} {
		if got := Short(id); got != want {
			t.Errorf("%q: got %q, want %q", id, got, want)
		}
	}
}
