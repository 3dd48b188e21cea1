// Package page writes the self-contained page that replays a run. Its script and
// style are the plain files in assets, and its data is one string within it.
package page

import (
	"embed"
	"html"
	"io"
	"slices"
	"strings"
)

//go:embed assets/*.js assets/page.css assets/page.html
var assets embed.FS

// scripts are in the order in which they need each other.
var scripts = []string{
	"run.js", "mesh.js", "camera.js", "shaders.js", "stage.js", "panels.js", "wrap.js", "tree.js", "treekeys.js",
	"picking.js", "markers.js", "framing.js", "notices.js", "drawers.js", "keyboard.js", "main.js",
}

func asset(name string) string {
	text, err := assets.ReadFile("assets/" + name)
	if err != nil {
		panic(err) // the names are constants
	}
	return string(text)
}

// Write writes a page that starts with the given data, which Data.Encode made.
func Write(w io.Writer, title, data string) error { return write(w, title, data, scripts) }

// WriteLive writes a page that gets its data from the server that sent it.
func WriteLive(w io.Writer) error {
	return write(w, "hzsh", "", append(slices.Clip(scripts), "live.js"))
}

// WriteFrame writes a page that gets its data from the page that holds it in a frame.
func WriteFrame(w io.Writer) error {
	return write(w, "hzsh", "", append(slices.Clip(scripts), "frame.js"))
}

// write fills in page.html. It does without package template, which would keep
// the linker from dropping any method, and add a megabyte to the browser's engine.
func write(w io.Writer, title, data string, scripts []string) error {
	var code strings.Builder
	for _, name := range scripts {
		code.WriteString("<script>\n" + asset(name) + "</script>\n")
	}
	parts := strings.NewReplacer(
		"{{title}}", html.EscapeString(title),
		"{{data}}", data, // base64 holds no markup
		"{{style}}", asset("page.css"),
		"{{scripts}}", code.String(),
	)
	_, err := parts.WriteString(w, asset("page.html"))
	return err
}
