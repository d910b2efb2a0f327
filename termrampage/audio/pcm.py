"""The one sample format that leaves the mixer: 16-bit stereo, as on a CD."""

RATE = 44100
CHANNELS = 2
SAMPLE_BYTES = 2
FRAME_BYTES = CHANNELS * SAMPLE_BYTES

BLOCK_MILLISECONDS = 20  # Live sound is mixed this much at a time.
BLOCK = RATE * BLOCK_MILLISECONDS // 1000
