/* The version of cuDNN whose descriptor API cocl provides. Build systems read these lines. */
#ifndef CUDNN_VERSION_H_
#define CUDNN_VERSION_H_

#define CUDNN_MAJOR 8
#define CUDNN_MINOR 9
#define CUDNN_PATCHLEVEL 7
#define CUDNN_VERSION (CUDNN_MAJOR * 1000 + CUDNN_MINOR * 100 + CUDNN_PATCHLEVEL)

#define CUDNN_SM_50 500
#define CUDNN_SM_52 520
#define CUDNN_SM_53 530
#define CUDNN_SM_60 600
#define CUDNN_SM_61 610
#define CUDNN_SM_62 620
#define CUDNN_SM_70 700
#define CUDNN_SM_72 720
#define CUDNN_SM_75 750
#define CUDNN_SM_80 800
#define CUDNN_SM_86 860
#define CUDNN_SM_87 870
#define CUDNN_SM_89 890
#define CUDNN_SM_90 900
#define CUDNN_SM_9X_END 999
#define CUDNN_MAX_SM_MAJOR_NUMBER 9
#define CUDNN_MAX_SM_MINOR_NUMBER 0
#define CUDNN_MIN_DEVICE_VERSION CUDNN_SM_50
#define CUDNN_MAX_DEVICE_VERSION CUDNN_SM_90

#endif
