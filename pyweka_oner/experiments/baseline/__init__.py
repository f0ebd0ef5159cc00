"""What a real model must beat: ZeroR, and OneR on tidied data."""
