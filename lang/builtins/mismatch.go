package builtins

import (
	"fmt"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
)

const (
	// compareDepth replaces Starlark's limit of 10, which a feature's JSON exceeds.
	compareDepth = 200
	// shortValues is the joint length up to which two values share one line.
	shortValues = 60
)

func excerpt(value starlark.Value) string { return bind.Shorten(value.String(), 300) }

// mismatch words how two unequal values differ.
func mismatch(got, want starlark.Value) string {
	gotText, wantText := got.String(), want.String()
	if plainText(got) == plainText(want) {
		return fmt.Sprintf("got %s (%s), want %s (%s)", excerpt(got), got.Type(), excerpt(want), want.Type())
	}
	if len(gotText)+len(wantText) <= shortValues {
		return fmt.Sprintf("got %s, want %s", gotText, wantText)
	}
	message := fmt.Sprintf("values differ\n  got:  %s\n  want: %s", excerpt(got), excerpt(want))
	if path, detail := firstDifference(got, want); path != "" {
		message += fmt.Sprintf("\n  first difference at %s: %s", path, detail)
	} else if len(gotText) > shortValues && len(wantText) > shortValues {
		message += "\n  first difference: " + detail
	}
	return message
}

// firstDifference descends into two unequal values as far as they are alike.
func firstDifference(got, want starlark.Value) (path, detail string) {
	if got.Type() == want.Type() {
		for _, key := range keysOf(got, want) {
			a, b := elementOf(got, key), elementOf(want, key)
			step := "[" + bind.Brief(key) + "]"
			switch {
			case a == nil:
				return step, "got nothing, want " + excerpt(b)
			case b == nil:
				return step, "got " + excerpt(a) + ", want nothing"
			}
			if equal, err := starlark.EqualDepth(a, b, compareDepth); err == nil && !equal {
				path, detail = firstDifference(a, b)
				return step + path, detail
			}
		}
	}
	return "", divergence([]rune(got.String()), []rune(want.String()))
}

// keysOf lists the keys or indices of two collections of one type.
func keysOf(a, b starlark.Value) []starlark.Value {
	if dict, ok := a.(*starlark.Dict); ok {
		return append(dict.Keys(), b.(*starlark.Dict).Keys()...)
	}
	var indices []starlark.Value
	if _, ok := bind.Elements(a); ok {
		for i := range max(starlark.Len(a), starlark.Len(b)) {
			indices = append(indices, bind.Int(i))
		}
	}
	return indices
}

// elementOf returns collection[key], or nil if there is none.
func elementOf(collection, key starlark.Value) starlark.Value {
	if dict, ok := collection.(*starlark.Dict); ok {
		if value, found, _ := dict.Get(key); found {
			return value
		}
	} else if i, _ := starlark.AsInt32(key); i < starlark.Len(collection) {
		return collection.(starlark.Indexable).Index(i)
	}
	return nil
}

// divergence shows two texts from shortly before the place where they part.
func divergence(got, want []rune) string {
	const lead = 20
	same := 0
	for same < min(len(got), len(want)) && got[same] == want[same] {
		same++
	}
	show := func(text []rune) string {
		if same <= lead {
			return bind.Shorten(string(text), shortValues)
		}
		return "..." + bind.Shorten(string(text[same-lead:]), shortValues)
	}
	return "got " + show(got) + ", want " + show(want)
}
