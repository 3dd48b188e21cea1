package builtins

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	starlarkjson "go.starlark.net/lib/json"
	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
)

var jsonModule = &bind.Module{
	Name: "json",
	Doc:  "Converts between JSON text and dicts, lists, strings, numbers, bools and None.",
	Members: func() []bind.Member {
		value := bind.Arg("x", "the data, which may hold states and definitions; keys must be strings, and come out sorted")
		prefix := bind.Keyword("prefix", `""`, "what starts each new line")
		indent := bind.Keyword("indent", `"\t"`, "one level of indentation")
		return []bind.Member{
			&bind.Func{
				Name: "decode", Doc: "Returns the data that JSON text holds. A number with a point or an exponent is a float.",
				Params: []bind.Param{
					bind.Arg("x", "the text"),
					bind.Opt("default", "...", "what to return for invalid text, which is otherwise an error"),
				},
				Do: jsonDecode,
			},
			jsonWriter("encode", "Returns data as JSON text on one line.", value),
			jsonWriter("encode_indent", "Returns data as indented JSON text.", value, prefix, indent),
			jsonWriter("indent", "Returns JSON text, indented.", bind.Arg("x", "the text"), prefix, indent),
		}
	},
}

// jsonWriter declares a function of starlark-go's json module, whose parameters
// after the first are keywords.
func jsonWriter(name, doc string, params ...bind.Param) *bind.Func {
	return &bind.Func{Name: name, Doc: doc, Params: params, Do: func(c *bind.Call) (starlark.Value, error) {
		var keywords []starlark.Tuple
		for i := 1; i < len(params); i++ {
			if c.Args[i] != nil {
				keywords = append(keywords, starlark.Tuple{starlark.String(params[i].Name), c.Args[i]})
			}
		}
		return callJSON(c, name, keywords)
	}}
}

// callJSON passes c's first argument to starlark-go's function.
func callJSON(c *bind.Call, name string, keywords []starlark.Tuple) (starlark.Value, error) {
	builtin := starlarkjson.Module.Members[name].(*starlark.Builtin)
	result, err := builtin.CallInternal(c.Thread, c.Args[:1], keywords)
	if err != nil {
		return nil, errors.New(strings.TrimPrefix(err.Error(), builtin.Name()+": "))
	}
	return result, nil
}

func jsonDecode(c *bind.Call) (starlark.Value, error) {
	var text string
	if err := c.Unpack(&text, nil); err != nil {
		return nil, err
	}
	// starlark-go's decoder recurses without a limit; Go's checker has one.
	invalid, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), new(json.RawMessage)))
	switch {
	case !ok:
		return callJSON(c, "decode", nil)
	case c.Args[1] != nil:
		return c.Args[1], nil
	}
	read := text[:invalid.Offset]
	column := max(utf8.RuneCountInString(read[strings.LastIndexByte(read, '\n')+1:]), 1)
	return nil, fmt.Errorf("line %d, column %d: %w", strings.Count(read, "\n")+1, column, invalid)
}
