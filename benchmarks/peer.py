"""What a user would put together instead: Drain3 on stdin, with addresses and numbers masked."""

import sys

from drain3 import TemplateMiner
from drain3.masking import MaskingInstruction
from drain3.template_miner_config import TemplateMinerConfig

config = TemplateMinerConfig()
config.masking_instructions = [MaskingInstruction(r"\d+(?:\.\d+){3}", "IP"), MaskingInstruction(r"\d+", "NUM")]
miner = TemplateMiner(config=config)
for line in sys.stdin:
    miner.add_log_message(line)
print(len(miner.drain.clusters))
