package protocol

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/scene"
)

func TestNoDamagedReplyIsBelieved(t *testing.T) {
	var stream bytes.Buffer
	if err := NewWriter(&stream).Write(&Reply{Capture: &scene.Capture{Resources: map[string]scene.Words{"b": {1, 2, 3}}}}); err != nil {
		t.Fatal(err)
	}
	var noise strings.Builder
	var reply Reply
	if err := NewReader(strings.NewReader("Welcome"+stream.String()), &noise).Read(&reply); err != nil ||
		reply.Capture.Resources["b"][2] != 3 || noise.String() != "Welcome\n" {
		t.Fatalf("got %+v, noise %q, %v", reply, noise.String(), err)
	}
	for i := range stream.Len() {
		damaged := bytes.Clone(stream.Bytes())
		damaged[i] ^= 0x40
		if NewReader(bytes.NewReader(damaged), io.Discard).Read(&Reply{}) == nil {
			t.Errorf("a flipped bit in byte %d went unseen", i)
		}
	}
}
