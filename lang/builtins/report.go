package builtins

import (
	"cmp"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/runtime/console"
	"hzsh/runtime/request"
)

// reportValue turns an operation's report into dicts and lists, with the keys of
// its JSON. It does not go by way of the JSON itself, which has no floats that are
// whole, and no keys that are numbers, such as heights.
func reportValue(report any) starlark.Value { return reflectedValue(reflect.ValueOf(report)) }

func reflectedValue(v reflect.Value) starlark.Value {
	switch v.Kind() {
	case reflect.Pointer:
		if v.IsNil() {
			return starlark.None
		}
		return reflectedValue(v.Elem())
	case reflect.Bool:
		return starlark.Bool(v.Bool())
	case reflect.String:
		return starlark.String(v.String())
	case reflect.Float64:
		return starlark.Float(v.Float())
	case reflect.Slice, reflect.Array:
		if v.Kind() == reflect.Slice && v.IsNil() {
			return starlark.None
		}
		items := make([]starlark.Value, v.Len())
		for i := range items {
			items[i] = reflectedValue(v.Index(i))
		}
		return starlark.NewList(items)
	case reflect.Map:
		dict := starlark.NewDict(v.Len())
		for _, key := range slices.SortedFunc(slices.Values(v.MapKeys()), compareKeys) {
			_ = dict.SetKey(reflectedValue(key), reflectedValue(v.MapIndex(key))) // numbers and strings can be hashed
		}
		return dict
	case reflect.Struct:
		return structValue(v)
	}
	return bind.Int(v.Int())
}

func structValue(v reflect.Value) *starlark.Dict {
	var fields record
	for field, value := range v.Fields() {
		name, option, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "" || name == "-" || option == "omitzero" && value.IsZero() {
			continue
		}
		fields.put(name, reflectedValue(value))
	}
	return fields.dict()
}

func compareKeys(a, b reflect.Value) int {
	if a.CanInt() {
		return cmp.Compare(a.Int(), b.Int())
	}
	return cmp.Compare(a.String(), b.String())
}

// A commandReport is the part that values share which hold the report of a command. They print as
// the command does, and json.encode gives its JSON.
type commandReport[R interface{ Render(console.Screen) string }] struct {
	bind.Opaque
	report R
	replay string // the command; "" if none can do the same
}

func (c commandReport[R]) String() string               { return c.Display(console.Screen{}) }
func (c commandReport[R]) MarshalJSON() ([]byte, error) { return request.JSON(c.report) }

// Display implements bind.Displayer.
func (c commandReport[R]) Display(screen console.Screen) string {
	return strings.TrimSuffix(c.report.Render(screen), "\n")
}

// saveChart is the save method of a report with a chart: the path's ending picks the picture or the table.
func saveChart(c *bind.Call, writePNG, writeCSV func(io.Writer) error) (starlark.Value, error) {
	var path string
	if err := c.Unpack(&path); err != nil {
		return nil, err
	}
	to := sessionOf(c).target(path, false)
	switch to.Extension() {
	case ".png":
		return starlark.None, to.Write(writePNG)
	case ".csv":
		return starlark.None, to.Write(writeCSV)
	}
	return nil, fmt.Errorf("got %q, want a name that ends in .png or .csv", path)
}
