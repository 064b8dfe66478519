"""The convolutional encoder-decoder (Gehring et al. 2017), which is fairseq's fconv."""
