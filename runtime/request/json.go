package request

import (
	"bytes"
	"encoding/json"
	"fmt"
)

// jsonFormat is the version that every report states. It changes only if a key is
// removed or takes a new meaning.
const jsonFormat = 1

// JSON returns an operation's report, a struct with json tags, as one object on one
// line, whose first key is "format". Seeds in a report are strings, since JavaScript
// would round them: `json:"seed,string"`.
func JSON(report any) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(report); err != nil {
		return nil, err
	}
	members := bytes.TrimSpace(text.Bytes())[len("{"):]
	object := fmt.Appendf(nil, `{"format":%d`, jsonFormat)
	if string(members) != "}" {
		object = append(object, ',')
	}
	return append(object, members...), nil
}
