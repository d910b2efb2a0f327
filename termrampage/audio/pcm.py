"""The one sample format that leaves the mixer: 16-bit stereo, as on a CD."""

RATE = 44100
CHANNELS = 2
SAMPLE_BYTES = 2
FRAME_BYTES = CHANNELS * SAMPLE_BYTES

BLOCK = RATE // 40  # The most that is mixed at a time.
PACKET = RATE // 50  # How much is sent down a pipe at a time.
