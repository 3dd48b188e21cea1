package builtins

import (
	"cmp"
	"io"
	"reflect"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/runtime/console"
	"hzsh/runtime/output"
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

// A charted is a report of tables and charts, which can also be written as a picture or a table.
type charted interface {
	Render(console.Screen) string
	WritePNG(io.Writer) error
	WriteCSV(io.Writer) error
}

// A chartReport is a commandReport that is often taller than the window.
type chartReport[R charted] struct{ commandReport[R] }

// Display leaves out the last tables and charts if they would push the first lines, which hold the answer, out of the window.
func (c chartReport[R]) Display(screen console.Screen) string {
	whole := c.commandReport.Display(screen)
	room := screen.Rows - 3 // beside the input, a last line of ours and the next prompt
	if screen.Rows == 0 || strings.Count(whole, "\n") <= room {
		return whole
	}
	parts := strings.SplitAfter(whole, "\n\n")
	shown := parts[0]
	for _, part := range parts[1:] {
		if strings.Count(shown+part, "\n") > room {
			break
		}
		shown += part
	}
	return shown + screen.Paint("show(_) shows all the tables and charts.", console.Faint)
}

// show is the builtin show, for a report.
func (c chartReport[R]) show(call *bind.Call, out string) error {
	s := sessionOf(call)
	if out != "" {
		return c.write(s.target(out, false))
	}
	_, err := io.WriteString(s.config.Stdout, c.report.Render(s.Screen()))
	return err
}

func (c chartReport[R]) save(call *bind.Call) (starlark.Value, error) {
	var path string
	if err := call.Unpack(&path); err != nil {
		return nil, err
	}
	return starlark.None, c.write(sessionOf(call).target(path, false))
}

// write goes by the path's ending: it writes the picture, or the table.
func (c chartReport[R]) write(to output.Target) error {
	if err := to.CheckExtension(".png", ".csv"); err != nil {
		return err
	}
	if to.Extension() == ".csv" {
		return to.Write(c.report.WriteCSV)
	}
	return to.Write(c.report.WritePNG)
}

func newChartReport[R charted](report R, replay string) chartReport[R] {
	return chartReport[R]{commandReport[R]{report: report, replay: replay}}
}
