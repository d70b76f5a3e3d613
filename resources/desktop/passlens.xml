<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-mindspore-ir">
    <comment>MindSpore IR dump</comment>
    <comment xml:lang="zh_CN">MindSpore IR 文件</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.ir" weight="40"/>
    <magic>
      <match type="string" offset="1:2" value="IR entry"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-mindir">
    <comment>MindIR model</comment>
    <comment xml:lang="zh_CN">MindIR 模型</comment>
    <glob pattern="*.mindir"/>
  </mime-type>
  <mime-type type="application/x-passlens-work">
    <comment>PassLens work</comment>
    <comment xml:lang="zh_CN">PassLens 工作文件</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.passlens"/>
  </mime-type>
</mime-info>
