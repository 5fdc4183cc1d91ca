package worker

import (
	"fmt"
	"testing"
)

func TestGosStacksAreLeftOutAfterAnySignal(t *testing.T) {
	var kept tail
	fmt.Fprint(&kept, "last words\nSIGBUS: bus error\nPC=0x48d843 m=0 sigcode=0\n\ngoroutine 0 [idle]:\nruntime.futex()\n")
	if got, want := kept.take(), "last words\nSIGBUS: bus error"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
