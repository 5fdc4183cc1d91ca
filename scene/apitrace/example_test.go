package apitrace_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/glcheck/glcheck/scene/apitrace"
)

// recording stands for a file from `apitrace trace`, of a program that clears and swaps twice.
func recording() *bytes.Reader {
	a := coreApp()
	for range 2 {
		a.clear(0, 0, 1)
		a.swap()
	}
	return bytes.NewReader(a.File())
}

func ExampleJoin() {
	importer, err := apitrace.NewImporter(recording(), "game.trace")
	if err != nil {
		log.Fatal(err)
	}
	var frames []*apitrace.Frame
	for range 2 { // or until io.EOF
		frame, err := importer.Next()
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println("frame", frame.Number, "shows", frame.Results, "and has", len(frame.Gaps), "gaps")
		frames = append(frames, frame)
	}
	s := apitrace.Join(frames...)
	fmt.Println(s.ImageNames(), "valid:", s.Validate() == nil)
	fmt.Println(s.StepName(1), "is a step of the kind", s.Steps[1].Kind())
	// Output:
	// frame 1 shows [frame-1] and has 0 gaps
	// frame 2 shows [frame-2] and has 0 gaps
	// [frame-1 frame-2 window-0] valid: true
	// call 8 (glClear) is a step of the kind clear_framebuffer
}
