package main

import (
	"cmp"
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"hzsh/testdata/golden"
)

func (jsonOutput[T]) resultType() reflect.Type { return reflect.TypeFor[T]() }

// commands lists node and the commands below it.
func commands(node *kong.Node) []*kong.Node {
	all := []*kong.Node{node}
	for _, child := range node.Children {
		all = append(all, commands(child)...)
	}
	return all
}

func TestCommandSurface(t *testing.T) {
	var promises []string
	for _, command := range commands(newParser().Model.Node) {
		lines := []string{""}
		for i, argument := range command.Positional {
			lines = append(lines, fmt.Sprint(" argument ", i+1, " ", argument.Summary()))
		}
		for _, flag := range command.Flags {
			lines = append(lines, flagPromises(flag)...)
		}
		if output, ok := command.Target.Interface().(interface{ resultType() reflect.Type }); ok {
			lines = slices.Concat(lines, []string{" json .format number"}, jsonPromises(" json ", output.resultType(), nil)[1:])
		}
		for _, line := range lines {
			promises = append(promises, command.FullPath()+line)
		}
	}
	golden.Surface(t, "../../testdata/surface/commands.txt", promises)
}

func flagPromises(flag *kong.Flag) []string {
	if flag.Hidden {
		return nil
	}
	name := " --" + flag.Name
	lines := []string{name}
	if flag.Short != 0 {
		lines = append(lines, name+" short -"+string(flag.Short))
	}
	if flag.HasDefault {
		lines = append(lines, name+" default "+flag.Default)
	}
	for _, choice := range choices(flag.Value) {
		lines = append(lines, name+" takes "+choice)
	}
	return lines
}

// jsonPromises lists the path and JSON type of a value, and of all within it.
func jsonPromises(path string, typ reflect.Type, enclosing []reflect.Type) []string {
	switch pointer := reflect.PointerTo(typ); {
	case slices.Contains(enclosing, typ):
		return []string{path + " recursive"}
	case pointer.Implements(reflect.TypeFor[json.Marshaler]()), typ.Kind() == reflect.Interface:
		return []string{path + " value"}
	case pointer.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		return []string{path + " string"}
	}
	enclosing = append(enclosing, typ)
	switch typ.Kind() {
	case reflect.Pointer:
		return jsonPromises(path, typ.Elem(), enclosing)
	case reflect.Slice, reflect.Array:
		return jsonPromises(path+"[]", typ.Elem(), enclosing)
	case reflect.Map:
		return jsonPromises(path+".*", typ.Elem(), enclosing)
	case reflect.Struct:
		return append([]string{path + " object"}, fieldPromises(path, typ, enclosing)...)
	case reflect.String, reflect.Bool:
		return []string{path + " " + typ.Kind().String()}
	}
	return []string{path + " number"}
}

func fieldPromises(path string, typ reflect.Type, enclosing []reflect.Type) []string {
	var lines []string
	for field := range typ.Fields() {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		key := path + "." + cmp.Or(name, field.Name)
		switch {
		case field.Anonymous && name == "":
			lines = append(lines, jsonPromises(path, field.Type, enclosing)...)
		case !field.IsExported() || name == "-":
		case strings.Contains(options, "string"):
			lines = append(lines, key+" string")
		default:
			lines = append(lines, jsonPromises(key, field.Type, enclosing)...)
		}
	}
	return lines
}

func TestCommandReference(t *testing.T) {
	var page strings.Builder
	page.WriteString("<!-- Generated from the declarations in cmd/hzsh. Do not edit. -->\n\n# Commands\n\n" + description + "\n")
	row := func(name string, value *kong.Value) {
		help := value.Help
		if value.HasDefault {
			help += " Default: `" + value.Default + "`."
		}
		cell := strings.NewReplacer("|", `\|`).Replace
		fmt.Fprintf(&page, "| `%s` | %s |\n", cell(name), cell(help))
	}
	for _, command := range commands(newParser().Model.Node)[1:] {
		fmt.Fprintf(&page, "\n## %s\n\n%s\n", command.FullPath(), strings.TrimSpace(command.Help+"\n\n"+command.Detail))
		if len(command.Positional)+len(command.Flags) > 0 {
			page.WriteString("\n| Argument or flag | Meaning |\n|---|---|\n")
		}
		for _, argument := range command.Positional {
			row(argument.Summary(), argument)
		}
		for _, flag := range command.Flags {
			if !flag.Hidden {
				row(flag.String(), flag.Value)
			}
		}
	}
	golden.File(t, "../../docs/reference/commands.md", page.String())
}
