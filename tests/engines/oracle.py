import torch
from transformers import AutoConfig, AutoModelForSeq2SeqLM


def oracle_for(folder):
    """transformers no longer reads the unzipped weights that these tests write, as OPUS-MT did."""
    if (folder / "model.safetensors").exists():
        return AutoModelForSeq2SeqLM.from_pretrained(folder, dtype=torch.float32)
    config = AutoConfig.from_pretrained(folder)
    model = AutoModelForSeq2SeqLM.from_config(config, dtype=torch.float32)
    model.load_state_dict(torch.load(folder / "pytorch_model.bin", weights_only=False))
    return model.eval()
