"""The emotion-cause summary: 「ライブに当たったから嬉しい。」"""
