#!/bin/bash
# Presses Restart three times, 15 s apart, after this script has ended: the slowest frame is then a restart.
xdotool mousemove 640 360
(for _ in 1 2 3; do sleep 15; xdotool key t; done) >/dev/null 2>&1 &
