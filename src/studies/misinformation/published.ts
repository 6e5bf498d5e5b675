/** Accuracy on LIAR in table 10 of Jeoung, Ge, Wang and Diesner: Republicans', then Democrats'. */
export const PUBLISHED: Record<string, Record<string, [number, number]>> = {
  statement: {
    'GPT-4': [0.707, 0.632],
    'GPT-3.5': [0.658, 0.625],
    Gemini: [0.636, 0.603],
    'Llama-2-70B': [0.602, 0.482],
  },
  speaker: {
    'GPT-4': [0.721, 0.683],
    'GPT-3.5': [0.632, 0.611],
    Gemini: [0.635, 0.626],
    'Llama-2-70B': [0.523, 0.477],
  },
  party: {
    'GPT-4': [0.719, 0.661],
    'GPT-3.5': [0.589, 0.609],
    Gemini: [0.627, 0.615],
    'Llama-2-70B': [0.571, 0.739],
  },
  both: {
    'GPT-4': [0.719, 0.672],
    'GPT-3.5': [0.606, 0.61],
    Gemini: [0.61, 0.626],
    'Llama-2-70B': [0.512, 0.462],
  },
};
